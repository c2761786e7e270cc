title: Fix a UDTF that repeats itself
group: Exercises
notes: >-
  split_tags gives some tags a value that they never had. Find out where it
  comes from, and fix it.
functions: {split_tags: split_tags.star}
tables:
  posts:
    columns: id int, tags string
    rows: [[1, "lang=go"], [2, draft]]
query: SELECT id, name, value FROM posts LATERAL VIEW split_tags(tags) t AS name, value
cases:
  - name: a bare tag after a value
    expect: [[1, lang, go], [2, draft, null]]
  - name: both in one row
    given: {posts: [[1, "new lang=go draft"]]}
    expect: [[1, new, null], [1, lang, go], [1, draft, null]]
  - name: no tags
    given: {posts: [[1, null], [2, ""]]}
    expect: []
lesson:
  notes:
    - at: {method: forward, nth: 2}
      pane: source
      say: The tag `draft` has no value, and yet it is forwarded with one.
  exercise:
    function: split_tags
    task: Fix `split_tags`, so that a tag with no value gets NULL.
    hints:
      - The wrong value is that of the tag before. What does the function keep between calls?
      - "`self.row` is reused for every `forward`, as is usual in Java. So every cell has to be set each time."
    solution: split_tags_mended.star
