title: What partials save
group: Engines
order: 125
notes: >-
  A partial is bigger than a row, but one partial stands for all the rows of its
  key in a mapper. Here 24 trips cross the shuffle as 4 partials. Press C to set
  this beside the plan that shuffles the rows themselves.
functions: {my_avg: my_avg.star}
tables:
  trips:
    columns: city string, fare double
    rows:
      splits:
        - [
            [Oslo, 10.0], [Lima, 6.5], [Oslo, 8.0], [Oslo, 12.0], [Lima, 4.5], [Oslo, 20.0],
            [Oslo, 9.0], [Lima, 5.5], [Oslo, 11.0], [Oslo, 14.0], [Lima, 7.5], [Oslo, 12.0],
          ]
        - [
            [Oslo, 12.0], [Lima, 4.5], [Oslo, 20.0], [Oslo, 9.0], [Lima, 5.5], [Oslo, 11.0],
            [Oslo, 14.0], [Lima, 7.5], [Oslo, 12.0], [Oslo, 10.0], [Lima, 6.5], [Oslo, 8.0],
          ]
query: SELECT city, my_avg(fare) FROM trips GROUP BY city
cases:
  - name: partials are shuffled
    expect: [[Lima, 6.0], [Oslo, 12.0]]
  - name: rows are shuffled
    plan: {hiveconf: {hive.map.aggr: false}}
    expect: [[Lima, 6.0], [Oslo, 12.0]]
