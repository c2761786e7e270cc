title: Hive reuses its objects
group: Real Java (needs a JDK)
notes: >-
  Hive reads each row into the same object. See what becomes of a function that
  keeps that object in its buffer.
functions: {highest: example/Highest.java}
tables:
  readings:
    columns: city string, temp int
    rows: [[Oslo, 9], [Oslo, 4], [Oslo, 6]]
query: SELECT city, highest(temp) FROM readings GROUP BY city
cases:
  - name: keeping the object
    notes: The answer is wrong, which is the point.
    expect: [[Oslo, 6]]
  - name: keeping a copy
    functions: {highest: example/HighestMended.java}
    expect: [[Oslo, 9]]
lesson:
  notes:
    - at: iterate
      pane: buffers
      say: >-
        `highest` keeps the highest value so far. It has put the first row's 9 in its
        buffer: not a copy, but the very `IntWritable` that Hive handed it.
    - at: {method: iterate, nth: 2}
      pane: buffers
      predict: buffer
      ask: The next row is lower, so the function assigns nothing. What will the buffer hold?
      say: >-
        To save making an object for each row, Hive reads the next row into the same
        one. The buffer changed before `iterate` had even begun.
    - at: terminate
      pane: result
      say: >-
        So the last row wins, and nothing fails. A unit test that makes a new object for
        each row passes. Text, lists, structs and the partials of `merge` are reused too.
    - case: keeping a copy
      at: {method: iterate, nth: 2}
      pane: buffers
      say: >-
        The fixed function keeps `ObjectInspectorUtils.copyToStandardObject(value, inspector)`,
        so its 9 stays. Reading the value into a `long` or a `String` is as safe.
        Copy whatever you keep after the call returns.
    - case: keeping a copy
      at: terminate
      pane: result
      say: Now you know all that a Java function needs. Next you write two, from empty classes.
