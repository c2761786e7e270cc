title: How Hive runs your function
notes: >-
  A ten-minute talk: why partials exist, the four modes, and a function that
  passes its test and fails on a cluster.
files:
  /conf/settings.json: '{"rate": 1.25}'
tables:
  trips:
    columns: city string, fare double
    rows:
      splits:
        - [[Oslo, 10.0], [Oslo, 8.0], [Oslo, 12.0]]
        - [[Oslo, 20.0]]
  payments:
    columns: shop string, amount double
    rows: [[Leeds, 40.0], [Leeds, 24.0]]
query: SELECT city, my_avg(fare) AS mean FROM trips GROUP BY city
cases:
  - name: two mappers
    expect: &mean [[Oslo, 12.5]]
  - name: skewed keys
    plan: {hiveconf: {hive.groupby.skewindata: true}}
    expect: *mean
  - name: no map.aggr
    plan: {hiveconf: {hive.map.aggr: false}}
    expect: *mean
  - name: on a laptop
    query: &convert SELECT shop, lookup_rate(amount, '/conf/') AS total FROM payments GROUP BY shop
    plan: {shared_jvm: true}
    expect: &converted [[Leeds, 80.0]]
  - name: on a cluster
    query: *convert
    expect_error: File does not exist
  - name: fixed
    functions: {lookup_rate: lookup_rate_mended.star}
    query: *convert
    expect: *converted
lesson:
  notes:
    - title: How Hive runs your function
      say: |
        You write a few methods. Hive decides who calls them, where, and when.

        1  Why partials exist
        2  The four modes
        3  It passes its test, and fails on a cluster
        4  Finding that out first
    - title: 1 · Why partials exist
      say: |
        Four fares lie on two machines, and we want their average.
        No machine ever sees all four.
    - at: {method: iterate, task: map-0}
      pane: buffers
      say: Each mapper reads its own split. `iterate` folds a row into a buffer, which here is a count and a sum.
    - at: {method: terminatePartial, task: map-0}
      pane: buffers
      predict: returns
      ask: "`map-0` has read all its rows. What should it send on?"
      wrong: ["10.0", "30.0"]
      say: A partial, which is an unfinished answer. The average, 10.0, would lose how many rows it stands for.
    - at: {method: terminatePartial, task: map-1}
      pane: shuffle
      say: Only partials cross the network. A billion rows on two mappers could be two partials too.
    - at: {method: merge, nth: 2}
      pane: buffers
      say: The reducer calls `merge` for each partial. Counts add up, and so do sums.
    - at: terminate
      pane: result
      say: "`terminate` divides, once: 12.5. The average of the mappers' averages would be 15.0, which is wrong."
    - title: 2 · The four modes
      say: |
        Rows or partials come in. A partial or the answer goes out.

        `PARTIAL1`   rows     → partial    iterate, terminatePartial
        `PARTIAL2`   partials → partial    merge,   terminatePartial
        `FINAL   `   partials → answer     merge,   terminate
        `COMPLETE`   rows     → answer     iterate, terminate
    - pane: plan
      say: We have just seen two of them, PARTIAL1 in the mappers and FINAL in the reducer. By default Hive runs no others.
    - case: skewed keys
      at: {method: terminatePartial, task: reduce}
      pane: buffers
      say: Someone sets `hive.groupby.skewindata`, and there is a stage in between. PARTIAL2 merges partials into a partial.
    - case: no map.aggr
      at: terminate
      pane: buffers
      say: Someone turns off `hive.map.aggr`, and the rows themselves are shuffled. The reducer does it all, in COMPLETE.
    - case: on a laptop
      title: 3 · It passes its test
      say: |
        `lookup_rate` sums payments, and converts the sum at a rate from a file.
        The file's folder is an argument, but `terminate` gets no arguments.
    - case: on a laptop
      at: iterate
      pane: buffers
      say: So `iterate` saves the folder in a static, `CONF`, for `terminate` to read later.
    - case: on a laptop
      at: terminate
      pane: result
      say: The test expects 80.0, and gets 80.0. It runs in Hive's local mode, where all tasks share one JVM.
    - case: on a cluster
      at: terminatePartial
      pane: buffers
      say: The same code and the same rows, now on a cluster. The mapper has set `CONF`, just as before.
    - case: on a cluster
      at: terminate
      pane: source
      predict: returns
      ask: The reducer has the right sum, 64.0. What will come of `terminate`?
      wrong: ["80.0", "64.0"]
      say: The reducer is another process. It never ran `iterate`, so its own `CONF` is still empty.
    - case: on a laptop
      title: 4 · Finding that out first
      say: |
        A test tries the one plan that its author thought of.
        `udaflab check` tries the others: splits, orders, modes, NULLs, engines.
    - case: on a laptop
      check: true
      say: This is `check`, run just now on the test that passed. It needs no cluster and no expected answer.
    - case: fixed
      at: terminatePartial
      pane: shuffle
      say: The fix is to keep the folder in the buffer, and send it in the partial. Nothing else reaches the reducer.
    - case: fixed
      check: true
      say: The same search, on the fixed function.
    - case: fixed
      title: Three things to take home
      say: |
        1  Choose a partial that can be merged.
        2  Your class must play all four modes.
        3  Only the partial travels. Statics and fields do not.

        `udaflab learn`      takes you through it, up to real Java
        `udaflab check`      tries your own function
