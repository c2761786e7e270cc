package udaflab.host;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Looks in a function's classes for the usual ways to act outside the JVM, which made-up arguments should not do. */
final class SideEffects {
  private static final String[] WAYS_OUT = {
    "java.net.Socket", "java.net.DatagramSocket", "java.net.InetAddress", "java.net.URLConnection",
    "java.net.HttpURLConnection", "java.net.http.", "java.sql.DriverManager", "javax.sql.DataSource",
    "java.lang.Process", "java.io.FileOutputStream", "java.io.FileWriter", "okhttp3.", "org.apache.hadoop.hbase.client.",
    "org.apache.http.client.", "org.apache.kafka.clients.", "redis.clients."
  };

  private static final int UTF8 = 1;
  private static final int CLASS = 7;
  /** The bytes that follow each tag of a class file's constant pool (JVMS 4.4). */
  private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

  private SideEffects() {}

  /** Returns the first such class that the function or its own helpers refer to, or "". */
  static String of(String function, Map<String, byte[]> compiled, Library library) throws IOException {
    String owner = function.replaceFirst("^((\\w{1,3}\\.)?\\w+\\.).*", "$1"); // com.shop. or shop.
    Set<String> seen = new HashSet<>(Collections.singleton(function));
    for (Deque<String> left = new ArrayDeque<>(seen); !left.isEmpty(); ) {
      for (String name : referencesOf(left.remove(), compiled, library)) {
        if (Stream.of(WAYS_OUT).anyMatch(name::startsWith)) {
          return name;
        }
        boolean isOwn = compiled.containsKey(name) || name.startsWith(owner) || !name.contains(".");
        if (isOwn && seen.add(name)) {
          left.add(name);
        }
      }
    }
    return "";
  }

  private static List<String> referencesOf(String name, Map<String, byte[]> compiled, Library library)
      throws IOException {
    if (compiled.containsKey(name)) {
      return classesIn(new ByteArrayInputStream(compiled.get(name)));
    }
    URL url = library.locate(name);
    return url == null ? Collections.emptyList() : classesIn(url.openStream());
  }

  private static List<String> classesIn(InputStream classFile) throws IOException {
    try (DataInputStream in = new DataInputStream(classFile)) {
      in.readLong(); // the magic number and the version
      String[] texts = new String[in.readUnsignedShort()];
      List<Integer> classes = new ArrayList<>();
      for (int i = 1; i < texts.length; i++) {
        int tag = in.readUnsignedByte();
        if (tag == UTF8) {
          texts[i] = in.readUTF();
        } else if (tag == CLASS) {
          classes.add(in.readUnsignedShort());
        } else {
          in.readFully(new byte[SIZES[tag]]);
          i += SIZES[tag] / Long.BYTES; // a long or a double takes two places
        }
      }
      List<String> names = new ArrayList<>();
      classes.forEach(index -> names.add(texts[index].replace('/', '.')));
      return names;
    }
  }
}
