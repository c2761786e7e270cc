title: The resolver
group: Real Java (needs a JDK)
notes: >-
  In Java, a UDAF is two classes. See the first, the resolver, check the
  arguments' types and choose the second, before any row is read.
functions: {total: java/Total.java}
tables:
  trips:
    columns: city string, riders int, fare double
    rows: [[Oslo, 2, 10.5], [Oslo, 3, 8.0]]
query: SELECT city, total(riders) FROM trips GROUP BY city
cases:
  - name: whole numbers
    expect: [[Oslo, 5]]
  - name: doubles
    query: SELECT city, total(fare) FROM trips GROUP BY city
    expect: [[Oslo, 18.5]]
  - name: text
    query: SELECT total(city) FROM trips
    expect_error: total takes one number
lesson:
  notes:
    - at: getEvaluator
      pane: source
      say: >-
        This is real Java, on Hive's own classes. The class that you name in
        `CREATE FUNCTION` is the resolver. While the query compiles, Hive hands it
        the arguments' types, and it returns an evaluator to suit them.
    - at: init
      pane: source
      predict: returns
      ask: "`riders` is an int, so it chose `WholeTotal`. Which type will `init` declare?"
      wrong: [int, double]
      say: >-
        A Java long is Hive's bigint. That is how Hive learns the types of the
        query's columns before it has read a row.
    - at: {method: init, task: map}
      pane: buffers
      say: >-
        No task runs the resolver. Each makes a new evaluator from the name of its
        class, so that class must be static, with a constructor that takes nothing.
        Fields that the resolver set are lost, unless the class is Serializable.
    - case: doubles
      at: terminate
      pane: result
      say: >-
        For `total(fare)` the same resolver chose `DoubleTotal`. Hive's own `sum` and
        `avg` work this way, with an evaluator for each family of types.
    - case: text
      at: getEvaluator
      pane: source
      predict: returns
      ask: Now the query asks for `total(city)`, and `city` is a string. What will come of it?
      wrong: [WholeTotal, DoubleTotal]
      say: >-
        The query is refused at once, with your message. A type that the resolver
        lets through fails much later, inside a task.
