title: The old style of UDAF, in Java
group: Java (needs a JDK)
order: 9090
notes: >-
  Before GenericUDAFEvaluator, a function extended UDAF, and Hive found its
  methods by reflection. Its evaluator is its own buffer, so Hive's bridge makes
  one for each group, and calls init where it would call reset.
functions: {old_mean: example/OldMean.java}
tables:
  scores:
    columns: team string, score double
    rows:
      splits:
        - - [red, 4.0]
          - [blue, 1.0]
          - [red, 6.0]
        - - [red, 11.0]
          - [blue, null]
          - [blue, 2.0]
query: SELECT team, old_mean(score) FROM scores GROUP BY team
cases:
  - name: two teams on two mappers
    expect: [[blue, 1.5], [red, 7.0]]
  - name: no rows
    given:
      scores: []
    query: SELECT old_mean(score) FROM scores
    expect: [[null]]
