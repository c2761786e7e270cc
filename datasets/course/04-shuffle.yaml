title: The shuffle and several reducers
group: The lifecycle
notes: >-
  With GROUP BY, each key has a buffer of its own in each mapper. Follow the
  partials as the shuffle brings those of one key together.
functions: {my_avg: my_avg.star}
tables:
  trips:
    columns: city string, fare double
    rows:
      splits:
        - [[Oslo, 10.0], [Lima, 6.5], [Oslo, 8.0], [Oslo, 12.0]]
        - [[Oslo, 20.0], [Kyoto, 15.0], [Lima, 4.5]]
query: SELECT city, my_avg(fare) FROM trips GROUP BY city
plan: {reducers: 2}
cases:
  - name: two reducers
    expect: [[Kyoto, 15.0], [Lima, 5.5], [Oslo, 12.5]]
lesson:
  notes:
    - at: {method: iterate, task: map-0}
      pane: input
      say: >-
        Now there are three cities, two mappers and two reducers. The city is
        the key. `map-0` has started on its first row, with a buffer for Oslo.
    - at: {method: getNewAggregationBuffer, task: map-0, key: Lima}
      pane: input
      predict: call
      ask: The next row is Lima's, the first that this mapper has seen. What is called next?
      say: >-
        A mapper keeps a hash table with a buffer for each key, so a new key
        needs a new buffer. Your function is never told the key.
    - at: {method: terminatePartial, task: map-0, nth: last}
      pane: shuffle
      say: >-
        At the end of its split the mapper makes a partial of each buffer. The
        key's hash, modulo the number of reducers, decides where it goes.
    - at: {method: terminatePartial, task: map-1, key: Oslo}
      pane: shuffle
      predict: receiver
      ask: "`map-1` has Oslo rows too. Which reducer gets its partial?"
      say: >-
        The same key has the same hash, whoever sends it. That is all the
        shuffle is for: every partial of a key meets in one reducer.
    - at: {method: merge, task: reduce-1}
      pane: shuffle
      predict: count
      ask: "`reduce-1` is about to start. How many times will it call `merge`?"
      say: >-
        Once for each partial, not for each row or each key. They come sorted
        by key, but within a key Hive promises no order, so your answer must
        not depend on it.
    - at: {method: terminate, nth: last}
      pane: result
      say: >-
        Each reducer answers for its own keys. Each key keeps one colour, so
        step back with `←` and follow Oslo from the splits to the result.
