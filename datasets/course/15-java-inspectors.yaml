title: ObjectInspectors and init
group: Real Java (needs a JDK)
notes: >-
  Every value reaches Java as an Object, and only its inspector can read it. See
  why init is given other inspectors, and returns others, in each mode.
functions: {mean: java/Mean.java}
tables:
  readings:
    columns: city string, temp int
    rows:
      splits:
        - [[Oslo, 4], [Oslo, 7]]
        - [[Oslo, 1]]
query: SELECT city, mean(temp) FROM readings GROUP BY city
cases:
  - name: two mappers
    expect: [[Oslo, 4.0]]
  - name: no map.aggr
    plan: {hiveconf: {hive.map.aggr: false}}
    expect: [[Oslo, 4.0]]
lesson:
  notes:
    - at: {method: init, task: map-0}
      pane: source
      say: >-
        An int may come as an `Integer`, an `IntWritable` or bytes not yet parsed. Only
        its ObjectInspector knows which. `init` gets an inspector for each input and
        keeps it, and returns the inspector of what the evaluator will give.
    - at: {method: iterate, task: map-0}
      pane: source
      say: >-
        `iterate` reads the argument through that inspector, with `getDouble`. A cast
        such as `(Integer) args[0]` may pass a unit test, and then fail on a real table.
    - at: {method: terminatePartial, task: map-0}
      pane: source
      say: >-
        In PARTIAL1, `init` declared a struct of a bigint and a double. Hive reads this
        array through that inspector, to turn it into bytes for the shuffle. So the
        two must match.
    - at: {method: init, task: reduce}
      pane: source
      predict: returns
      ask: The reducer's mode is FINAL. Which type will `init` declare there?
      wrong: [int, "struct<count:bigint,sum:double>"]
      say: >-
        And it is given the partial's inspector, not the column's. That is why `init`
        differs by mode: rows or partials come in, and a partial or the answer goes out.
    - at: {method: merge, nth: 2}
      pane: source
      say: >-
        What arrives is not the array that was sent, but a `LazyBinaryStruct` over the
        shuffled bytes. `merge` takes it apart with the inspector that `init` kept.
    - case: no map.aggr
      at: {method: init, task: reduce}
      pane: call
      say: |
        `PARTIAL1`  is given the arguments' inspectors   returns the partial's
        `PARTIAL2`  is given the partial's               returns the partial's
        `FINAL   `  is given the partial's               returns the answer's
        `COMPLETE`  is given the arguments', as here     returns the answer's
