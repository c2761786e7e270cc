import java.io.DataInput;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableName;

/** Prints the records of SequenceFiles, as Hadoop's own reader yields them. */
public class ReadBack {
    /** Stands in for Pig's DefaultTuple, whose jar is not at hand. */
    public static class Tuple implements Writable {
        String text;

        public void readFields(DataInput in) throws IOException {
            text = datum(in);
        }

        public void write(java.io.DataOutput out) {
            throw new UnsupportedOperationException();
        }
    }

    static String datum(DataInput in) throws IOException {
        byte tag = in.readByte();
        switch (tag) {
            case 1: return "null";
            case 5: return "boolean " + in.readBoolean();
            case 10: return "int " + in.readInt();
            case 15: return "long " + in.readLong();
            case 20: return "float " + in.readFloat();
            case 25: return "double " + in.readDouble();
            case 50: return "bytes " + text(in, in.readInt());
            case 55: return "text " + text(in, in.readUnsignedShort());
            case 60: return "long text of " + text(in, in.readInt()).length();
            case 100: return "map" + data(in, 2L * in.readInt());
            case 110: return "tuple" + data(in, in.readInt());
            case 120: return "bag" + data(in, in.readLong());
            default: throw new IOException("unknown tag " + tag);
        }
    }

    static String text(DataInput in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static List<String> data(DataInput in, long count) throws IOException {
        List<String> all = new ArrayList<>();
        while (all.size() < count) {
            all.add(datum(in));
        }
        return all;
    }

    public static void main(String[] files) throws IOException {
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        WritableName.addName(Tuple.class, "org.apache.pig.data.DefaultTuple");
        for (String file : files) {
            SequenceFile.Reader.Option path = SequenceFile.Reader.file(new Path(file));
            try (SequenceFile.Reader reader = new SequenceFile.Reader(new Configuration(), path)) {
                String classes = reader.getKeyClassName() + " " + reader.getValueClassName();
                out.println(classes + " " + reader.getCompressionType());
                Tuple tuple = new Tuple();
                while (reader.next(NullWritable.get(), tuple)) {
                    out.println((reader.syncSeen() ? "sync " : "") + tuple.text);
                }
            }
        }
    }
}
