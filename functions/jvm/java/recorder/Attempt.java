package udaflab.recorder;

import java.util.UUID;

/** Which try of which task a log belongs to. The client, which compiles the query, has no stage. */
final class Attempt {
  private static final int FORMAT = 1;

  /** Tells two logs apart even where an engine gives them one name. */
  final String unique = UUID.randomUUID().toString().substring(0, 8);

  final String engine;
  final long started = System.currentTimeMillis();
  String version;
  String name = "client";
  String query = "";
  String stage = "";
  /** Is map or reduce, where the engine says. */
  String role = "";

  int partition;
  /** A later try of the same task has a higher one. */
  long number;

  Attempt(String engine) {
    this.engine = engine;
  }

  String id() {
    return name + "-" + unique;
  }

  /** Returns the first line of each of the log's files. */
  Json header() {
    Json json = new Json().field("recorder", FORMAT).field("engine", engine).field("version", version);
    json.field("query", query).field("attempt", id()).field("stage", stage).field("role", role);
    return json.field("partition", partition).field("number", number).field("started", started);
  }
}
