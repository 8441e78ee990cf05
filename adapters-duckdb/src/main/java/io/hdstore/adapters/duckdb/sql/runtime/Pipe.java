package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.SqlType;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries {@link Message}s. Both ends run the same classes, so a value is just the number of its
 * class and then its parts. One thread may send while another receives.
 */
final class Pipe {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Null comes first, as {@code Void}. */
  private static final List<Class<?>> CLASSES =
      Stream.concat(
              Stream.of(
                  Void.class,
                  Long.class,
                  Integer.class,
                  Boolean.class,
                  String.class,
                  List.class,
                  Map.class,
                  Column.class,
                  Rows.class,
                  ErrorCode.class,
                  SqlType.class,
                  SqlType.Name.class,
                  VectorType.class,
                  NativeType.Layout.class,
                  ResultColumn.class,
                  Run.Binding.class,
                  Message.Table.class),
              Stream.of(Message.class.getPermittedSubclasses()))
          .toList();

  private static final Map<Class<?>, Parts> RECORDS =
      CLASSES.stream().filter(Class::isRecord).collect(Collectors.toMap(it -> it, Parts::of));

  private final DataInputStream in;
  private final DataOutputStream out;

  /** How a record is taken apart and put together. */
  private record Parts(List<Method> accessors, Constructor<?> constructor) {
    static Parts of(Class<?> type) {
      List<Method> accessors =
          Stream.of(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
      try {
        return new Parts(
            accessors,
            type.getDeclaredConstructor(
                accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new)));
      } catch (NoSuchMethodException impossible) {
        throw new LinkageError("A record lacks its constructor", impossible);
      }
    }
  }

  Pipe(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in, BUFFER_BYTES));
    this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
  }

  void send(Message message) throws IOException {
    try {
      write(message);
      out.flush();
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }

  Message receive() throws IOException {
    try {
      return (Message) Objects.requireNonNull(read());
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }

  @SuppressWarnings("EnumOrdinal") // Both ends have the same constants.
  private void write(@Nullable Object value) throws IOException, ReflectiveOperationException {
    int number = 0;
    while (value != null && !CLASSES.get(number).isInstance(value)) {
      number++;
    }
    out.write(number);
    switch (value) {
      case null -> {}
      case Long whole -> out.writeLong(whole);
      case Integer whole -> out.writeInt(whole);
      case Boolean flag -> out.writeBoolean(flag);
      case Enum<?> constant -> out.write(constant.ordinal());
      case Column column -> PipedColumns.write(column, out);
      case String text -> {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
      case List<?> items -> {
        out.writeInt(items.size());
        for (Object item : items) {
          write(item);
        }
      }
      case Map<?, ?> map -> {
        out.writeInt(map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          write(entry.getKey());
          write(entry.getValue());
        }
      }
      default -> {
        for (Method accessor : Objects.requireNonNull(RECORDS.get(value.getClass())).accessors()) {
          write(accessor.invoke(value));
        }
      }
    }
  }

  private @Nullable Object read() throws IOException, ReflectiveOperationException {
    Class<?> type = CLASSES.get(in.readUnsignedByte());
    Parts parts = RECORDS.get(type);
    if (parts != null) {
      return parts.constructor().newInstance(read(parts.accessors().size()).toArray());
    } else if (type.isEnum()) {
      return type.getEnumConstants()[in.readUnsignedByte()];
    } else if (type == Long.class) {
      return in.readLong();
    } else if (type == Integer.class) {
      return in.readInt();
    } else if (type == Boolean.class) {
      return in.readBoolean();
    } else if (type == String.class) {
      return new String(PipedColumns.bytes(in.readInt(), in), StandardCharsets.UTF_8);
    } else if (type == Column.class) {
      return PipedColumns.read(in);
    } else if (type == List.class) {
      return read(in.readInt());
    } else if (type == Map.class) {
      Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
      for (int left = in.readInt(); left > 0; left--) {
        map.put(read(), read());
      }
      return map;
    }
    return null;
  }

  private List<@Nullable Object> read(int count) throws IOException, ReflectiveOperationException {
    List<@Nullable Object> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(read());
    }
    return items;
  }
}
