package udaflab.host;

import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.ByteArrayRef;
import org.apache.hadoop.hive.serde2.lazy.LazyFactory;
import org.apache.hadoop.hive.serde2.lazy.LazyObject;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryFactory;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryStruct;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

/** One argument's inspector, and the way from a plain Java value to the object that it inspects. */
final class Argument {
  /** Never sees null. */
  interface Wrapper {
    Object wrap(Object plain) throws Exception;
  }

  /** Hive's delimiters, from the outermost. */
  private static final byte[] SEPARATORS = {
    1, 2, 3, 4, 5, 6, 7, 8, 11, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26
  };
  private static final byte ESCAPE = '\\';
  private static final boolean[] NEEDS_ESCAPE = new boolean[256];

  static {
    NEEDS_ESCAPE[ESCAPE] = true;
    for (byte separator : SEPARATORS) {
      NEEDS_ESCAPE[separator] = true;
    }
  }

  final TypeInfo type;
  final ObjectInspector inspector;
  final Wrapper wrapper;

  private Argument(TypeInfo type, ObjectInspector inspector, Wrapper wrapper) {
    this.type = type;
    this.inspector = inspector;
    this.wrapper = wrapper;
  }

  static Argument plain(TypeInfo type) {
    return new Argument(type, plainInspector(type), plain -> plain);
  }

  static Argument constant(TypeInfo type, Object plain) {
    ConstantObjectInspector constant = (ConstantObjectInspector) Writables.constantInspector(type, plain);
    return new Argument(type, constant, ignored -> constant.getWritableConstantValue());
  }

  /** A Writable, or a standard collection of them, which each value overwrites. */
  static Argument writable(TypeInfo type) {
    return new Argument(type, Writables.inspector(type), Writables.converter(type)::apply);
  }

  /** The object that another inspector reads, which each value overwrites. */
  static Argument convertedTo(TypeInfo type, ObjectInspector inspector) {
    ObjectInspector plain = plainInspector(type);
    return new Argument(type, inspector, ObjectInspectorConverters.getConverter(plain, inspector)::convert);
  }

  /** A column of a text file: one Lazy object over bytes that each value overwrites. */
  @SuppressWarnings("deprecation") // the overload that every version of Hive has
  static Argument lazy(TypeInfo type) throws SerDeException {
    Text nullText = new Text("\\N");
    ObjectInspector plain = plainInspector(type);
    ObjectInspector inspector = LazyFactory.createLazyObjectInspector(type, SEPARATORS, 1, nullText, true, ESCAPE);
    LazyObject<?> object = LazyFactory.createLazyObject(inspector);
    ByteStream.Output text = new ByteStream.Output();
    ByteArrayRef bytes = new ByteArrayRef();
    Wrapper wrapper =
        value -> {
          text.reset();
          LazySimpleSerDe.serialize(text, value, plain, SEPARATORS, 1, nullText, true, ESCAPE, NEEDS_ESCAPE);
          bytes.setData(text.getData());
          object.init(bytes, 0, text.getLength());
          return object.getObject();
        };
    return new Argument(type, inspector, wrapper);
  }

  /** A partial as a reducer gets it: a field of one LazyBinary row, which each value overwrites. */
  static Argument shuffled(TypeInfo type) {
    TypeInfo rowType = TypeInfoFactory.getStructTypeInfo(Arrays.asList("_col0"), Arrays.asList(type));
    ObjectInspector plain = plainInspector(rowType);
    ObjectInspector rowInspector = LazyBinaryUtils.getLazyBinaryObjectInspectorFromTypeInfo(rowType);
    LazyBinaryStruct row = (LazyBinaryStruct) LazyBinaryFactory.createLazyBinaryObject(rowInspector);
    ByteStream.Output binary = new ByteStream.Output();
    ByteArrayRef bytes = new ByteArrayRef();
    LazyBinarySerDe.BooleanRef warned = new LazyBinarySerDe.BooleanRef(true);
    Wrapper wrapper =
        value -> {
          binary.reset();
          LazyBinarySerDe.serialize(binary, new Object[] {value}, plain, true, warned);
          bytes.setData(binary.getData());
          row.init(bytes, 0, binary.getLength());
          return row.getField(0);
        };
    return new Argument(type, LazyBinaryUtils.getLazyBinaryObjectInspectorFromTypeInfo(type), wrapper);
  }

  /** Returns an argument like those that reused makes, whose objects are never overwritten. */
  static Argument fresh(Supplier<Argument> reused) {
    Argument first = reused.get();
    return new Argument(first.type, first.inspector, plain -> reused.get().wrapper.wrap(plain));
  }

  private static ObjectInspector plainInspector(TypeInfo type) {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
  }
}
