package udaflab.engine;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;

/** Writes a job's table as Hive's delimited text, a file for each split. */
final class TextTables {
  /** Hive's delimiters, from the outermost. */
  private static final String SEPARATORS = "\1\2\3\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35";

  private TextTables() {}

  /** Returns the statement that declares the table. */
  static String write(Job.Table table, File folder) throws IOException {
    Files.createDirectories(folder.toPath());
    for (int i = 0; i < table.splits.size(); i++) {
      StringBuilder text = new StringBuilder();
      for (List<Object> row : table.splits.get(i)) {
        append(text, row, 0).append('\n');
      }
      File split = new File(folder, String.format("%06d", i));
      Files.write(split.toPath(), text.toString().getBytes(StandardCharsets.UTF_8));
    }
    return String.format(
        "CREATE EXTERNAL TABLE %s (%s) ROW FORMAT SERDE '%s' WITH SERDEPROPERTIES ('escape.delim'='\\\\', "
            + "'serialization.escape.crlf'='true', 'hive.serialization.extend.nesting.levels'='true') LOCATION \"%s\"",
        table.name, table.columns, LazySimpleSerDe.class.getName(), new Path(folder.toURI()));
  }

  private static StringBuilder append(StringBuilder text, Object value, int level) {
    if (value == null) {
      return text.append("\\N");
    }
    if (value instanceof List) {
      String separator = "";
      for (Object member : (List<?>) value) {
        append(text.append(separator), member, level + 1);
        separator = SEPARATORS.substring(level, level + 1);
      }
      return text;
    }
    for (char c : value.toString().toCharArray()) {
      boolean special = c == '\\' || c == '\n' || c == '\r' || SEPARATORS.indexOf(c) >= 0;
      text.append(special ? "\\" : "").append(c == '\n' ? 'n' : c == '\r' ? 'r' : c);
    }
    return text;
  }
}
