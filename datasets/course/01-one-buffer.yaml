title: One buffer
group: The lifecycle
notes: >-
  An aggregate function never sees all its rows at once. Watch one fold three
  fares into a buffer, and turn that into their average.
functions: {my_avg: my_avg.star}
tables:
  trips:
    columns: city string, fare double
    rows: [[Oslo, 10.0], [Oslo, 8.0], [Oslo, 15.0]]
query: SELECT my_avg(fare) FROM trips
plan: {engine: textbook, mappers: 1, reducers: 0}
cases:
  - name: three fares
    expect: [[11.0]]
lesson:
  notes:
    - at: {method: init, task: map}
      pane: input
      say: >-
        `my_avg` is a UDAF, a user-defined aggregate function: many rows in, one
        answer out. You write its methods, and Hive calls them. Above, three fares
        wait on the left, your function is in the middle, and the answer will
        arrive on the right.

        `enter` goes on, `←` and `→` step by call, and `w` explains any word.
    - at: getNewAggregationBuffer
      pane: buffers
      say: >-
        The rows come one at a time, so the function needs somewhere to keep
        what it knows so far. That is the buffer. Hive asks for an empty one,
        and this function's holds a count and a sum.
    - at: iterate
      pane: buffers
      say: >-
        `iterate` folds one row into the buffer. Each small arrow shows what
        this call changed. The row is then gone: only the buffer remembers it.
    - at: {method: iterate, nth: 2}
      pane: buffers
      predict: buffer
      say: The count goes up by one, and the fare is added to the sum.
    - at: {method: iterate, nth: 3}
      pane: source
      say: >-
        This is the code that ran. It is Starlark, a small Python, under the
        method names of Hive's Java API. Nothing is divided yet, since more
        rows may follow.
    - at: terminate
      pane: buffers
      predict: returns
      ask: The rows have run out. What will `terminate` return?
      say: >-
        `terminate` turns the buffer into the answer: the sum over the count.
    - pane: result
      say: >-
        That is the simplest life of a UDAF: a buffer, `iterate` for each row,
        and `terminate`. Hive calls this mode COMPLETE. It needs every row to
        reach one task, which is what the next lesson gets around.
