title: NULLs and empty input
group: What goes wrong
notes: >-
  NULL reaches your function from the table, and from Hive itself when there
  are no rows at all. Both iterate and merge must be ready for it.
functions: {my_avg: my_avg.star}
tables:
  trips:
    columns: city string, fare double
    rows: [[Lima, 6.0], [Lima, null], [Lima, 3.0], [Oslo, null]]
query: SELECT city, my_avg(fare) FROM trips GROUP BY city
cases:
  - name: NULL fares
    expect: [[Lima, 4.5], [Oslo, null]]
  - name: no rows
    given: {trips: []}
    query: SELECT my_avg(fare) FROM trips
    expect: [[null]]
lesson:
  notes:
    - at: iterate
      pane: input
      say: >-
        Two of these fares are NULL. Hive does not filter them out for you:
        `iterate` gets every row, and sees NULL as `None`, or in Java as null.
    - at: {method: iterate, nth: 2}
      pane: buffers
      predict: buffer
      ask: Like SQL's own avg, `my_avg` ignores NULL. What will the buffer hold?
      say: >-
        Nothing changes. Counting the row would drag the average down, as if
        the fare had been zero.
    - at: {method: terminate, key: Oslo}
      pane: buffers
      predict: returns
      ask: Oslo's only fare was NULL. What will `terminate` return?
      say: >-
        A key can have rows and yet an empty buffer, so `terminate` must look
        before it divides. SQL's average of nothing is NULL.
    - case: no rows
      at: iterate
      pane: input
      predict: count
      ask: Now the table is empty, and there is no GROUP BY. How often is `iterate` called?
      say: >-
        Such a query must still give one row, so Hive 2.3 makes up a call with
        every argument NULL, constants included. Spark does not.
    - case: no rows
      at: merge
      pane: input
      predict: call
      ask: That mapper's partial is never shuffled, so the reducer got nothing. What is next?
      say: >-
        Hive calls `merge` with NULL, and without `reset` first. A `merge` that
        does not check for it works for months, and fails on the first day
        with no data.
