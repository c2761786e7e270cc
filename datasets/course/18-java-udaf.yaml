title: Write a UDAF in Java
group: Real Java (needs a JDK)
notes: >-
  weighted_mean is an average in which some rows count for more. Write it from an
  empty class, and then confirm it on real Hive.
functions: {weighted_mean: java/WeightedMean.java}
tables:
  sales:
    columns: shop string, price double, units int
    rows:
      splits:
        - [[Leeds, 2.0, 3], [York, 5.0, 2], [Leeds, 4.0, 1]]
        - [[Leeds, 7.0, 4], [York, 8.0, 1]]
query: SELECT shop, weighted_mean(price, units) FROM sales GROUP BY shop
cases:
  - name: two mappers
    expect: [[Leeds, 4.75], [York, 6.0]]
  - name: no aggregation in the mappers
    plan: {hiveconf: {hive.map.aggr: false}}
    expect: [[Leeds, 4.75], [York, 6.0]]
  - name: NULLs and no weight
    given: {sales: [[Leeds, 2.0, 3], [Leeds, null, 5], [Leeds, 9.0, null], [York, 5.0, 0]]}
    expect: [[Leeds, 2.0], [York, null]]
  - name: no rows
    given: {sales: []}
    query: SELECT weighted_mean(price, units) FROM sales
    expect: [[null]]
  - name: one argument is refused
    query: SELECT weighted_mean(price) FROM sales
    expect_error: two numbers
lesson:
  exercise:
    function: weighted_mean
    task: Write `weighted_mean`. The class is empty, and fails until its `getEvaluator` returns an evaluator. Its comment has the rules.
    hints:
      - Start with the resolver. `public GenericUDAFEvaluator getEvaluator(TypeInfo[] types)` counts the types, and returns a new instance of a `public static` class that extends `GenericUDAFEvaluator`.
      - That class needs `init`, `getNewAggregationBuffer`, `reset`, `iterate`, `terminatePartial`, `merge` and `terminate`. Its buffer extends `AbstractAggregationBuffer`, and holds the two sums.
      - "`init(Mode mode, ObjectInspector[] params)` calls `super.init` and keeps `params`. For FINAL and COMPLETE it returns `javaDoubleObjectInspector`, and otherwise `getStandardStructObjectInspector(names, inspectors)`."
      - Read a number with `getDouble(value, (PrimitiveObjectInspector) inspector)`. `terminatePartial` returns the two sums in an `Object[]`.
      - In `merge`, `params[0]` is a `StructObjectInspector`. `getStructFieldRef` finds a field, which has its own inspector, and `getStructFieldData` reads it. The partial may be null.
    solution: java/solved/WeightedMean.java
