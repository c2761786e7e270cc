package probes;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;

/** Each sort of control flow that probes must survive. The tests know its line numbers. */
@SuppressWarnings("deprecation")
public class Winding extends UDF {
  private long calls;

  static class Pair {
    final List<Integer> both;

    Pair(int first) {
      both = new ArrayList<>(first > 0 ? first : 1);
      both.add(first);
    }
  }

  public String evaluate(int way) {
    calls++;
    switch (way) {
      case 1:
        return loop();
      case 2:
        return "" + new Pair(7).both;
      case 3:
        return caught();
      case 4:
        return "" + fall(1);
      case 5:
        return sorted();
      default:
        while (way > 100) {
          calls++;
        }
        return "none";
    }
  }

  private static String loop() {
    boolean seen = false;
    for (char c : new char[] {'a', 'b'}) {
      System.out.print(c);
      seen = true;
    }
    return "" + seen;
  }

  private static String caught() {
    try {
      return "" + fall(1);
    } catch (ArithmeticException e) {
      double half = 0.5;
      return "" + half;
    }
  }

  private static long fall(long n) {
    return 1 / n + fall(n - 1);
  }

  private static String sorted() {
    List<Integer> numbers = new ArrayList<>(java.util.Arrays.asList(2, 1));
    numbers.sort((a, b) -> a - b);
    return numbers.toString();
  }
}
