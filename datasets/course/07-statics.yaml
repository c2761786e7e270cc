title: Statics across tasks
group: What goes wrong
notes: >-
  A function keeps a setting in a static, and passes every test on a laptop.
  See why it fails on a cluster, and what to do instead.
functions: {lookup_rate: lookup_rate.star}
files:
  /conf/settings.json: '{"rate": 1.25}'
tables:
  payments:
    columns: shop string, amount double
    rows: [[Leeds, 40.0], [Leeds, 24.0]]
query: SELECT shop, lookup_rate(amount, '/conf/') FROM payments GROUP BY shop
plan: {shared_jvm: true}
cases:
  - name: in one JVM
    expect: [[Leeds, 80.0]]
  - name: on a cluster
    plan: {shared_jvm: false}
    expect_error: File does not exist
  - name: mended
    functions: {lookup_rate: lookup_rate_mended.star}
    plan: {shared_jvm: false}
    expect: [[Leeds, 80.0]]
lesson:
  notes:
    - at: iterate
      pane: buffers
      say: >-
        `lookup_rate` sums amounts, and converts the sum at a rate from a file.
        The file's folder is an argument, which `terminate` does not get. So
        `iterate` saves it in a static, `CONF`.
    - at: terminate
      pane: source
      say: >-
        `terminate` reads the static, finds the file, and answers 80.0. This is
        Hive's local mode, where every task runs in one JVM and so shares its statics.
    - case: on a cluster
      at: merge
      pane: buffers
      predict: statics
      ask: Now on a cluster. The mapper has set `CONF` as before. What will the reducer see?
      say: >-
        The reducer is another process, with statics of its own, and it never
        runs `iterate`. Fields of the evaluator do not travel between tasks either.
    - case: on a cluster
      at: terminate
      pane: source
      predict: returns
      ask: What will come of `terminate` this time?
      say: It looks for the file in the wrong folder, and the query fails.
    - case: mended
      at: terminatePartial
      pane: shuffle
      say: >-
        Only the partial crosses from a mapper to a reducer. So the fixed
        function keeps the folder in its buffer, and sends it along with the sum.
    - case: mended
      at: terminate
      pane: result
      say: >-
        Now it is right wherever it runs. Whatever `terminate` needs from the
        arguments, even from a constant, has to be in the partial.
