title: Fix a mean that passes its tests
group: Exercises
notes: >-
  mean_temp passes every one of its cases, and is wrong. Let check show you
  when, and fix it.
functions: {mean_temp: mean_temp.star}
tables:
  readings:
    columns: city string, temp int
    rows:
      splits:
        - [[Oslo, 4], [Oslo, 7], [Lima, 19]]
        - [[Oslo, 1], [Oslo, 2], [Lima, 16]]
query: SELECT city, mean_temp(temp) FROM readings GROUP BY city
cases:
  - name: two mappers
    expect: [[Lima, 17.5], [Oslo, 3.5]]
  - name: only NULLs
    given: {readings: [[Oslo, null]]}
    expect: [[Oslo, null]]
lesson:
  notes:
    - at: {method: terminatePartial, key: Oslo}
      pane: source
      say: >-
        `mean_temp` gives the right answer here, and its cases pass. But cases
        try only the splits that their author thought of; check tries the others.
  exercise:
    function: mean_temp
    task: Fix `mean_temp`, so that it is right however the rows are split.
    hints:
      - The partial is a mean. `merge` cannot tell whether it stands for one row or a thousand.
      - Have `terminatePartial` return the count and the sum, and `merge` add up both. `iterate` can then no longer pass a bare value to `merge`.
      - '`init` must declare the new partial: "struct<count:bigint,sum:double>" for PARTIAL1 and PARTIAL2, and "double" otherwise.'
    solution: mean_temp_mended.star
