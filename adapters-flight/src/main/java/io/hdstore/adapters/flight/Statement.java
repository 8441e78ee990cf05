package io.hdstore.adapters.flight;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Value;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement and the values bound to it. A prepared statement's handle is this record written out,
 * so the server keeps nothing for it and a client may hold any number for as long as it likes.
 */
record Statement(String text, List<Parameter> parameters) {
  static Statement of(String text, ByteString transaction) {
    refuseTransaction(transaction);
    return new Statement(text, List.of());
  }

  static void refuseTransaction(ByteString transaction) {
    if (!transaction.isEmpty()) {
      throw Failures.unsupported("There are no transactions. Each statement stands by itself");
    }
  }

  static Statement fromHandle(ByteString handle) throws InvalidProtocolBufferException {
    List<Value> parts = ListValue.parseFrom(handle).getValuesList();
    if (parts.size() % 2 == 0) {
      throw notAHandle();
    }
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 1; i < parts.size(); i += 2) {
      Value text = parts.get(i + 1);
      parameters.add(
          new Parameter(
              type(parts.get(i).getStringValue()),
              text.hasStringValue() ? text.getStringValue() : null));
    }
    return new Statement(parts.getFirst().getStringValue(), parameters);
  }

  /** The text, and then each parameter's type and value. */
  ByteString toHandle() {
    ListValue.Builder parts = ListValue.newBuilder().addValues(value(text));
    for (Parameter parameter : parameters) {
      parts.addValues(value(name(parameter.type()))).addValues(value(parameter.text()));
    }
    return parts.build().toByteString();
  }

  List<@Nullable SqlType> parameterTypes() {
    List<@Nullable SqlType> types = new ArrayList<>();
    parameters.forEach(parameter -> types.add(parameter.type()));
    return types;
  }

  private static Value value(@Nullable String text) {
    Value.Builder value = Value.newBuilder();
    return (text == null ? value.setNullValue(NullValue.NULL_VALUE) : value.setStringValue(text))
        .build();
  }

  private static String name(@Nullable SqlType type) {
    if (type == null) {
      return "";
    }
    return type.element() == null ? type.name().name() : type.element().name() + "[]";
  }

  private static @Nullable SqlType type(String name) {
    if (name.isEmpty()) {
      return null;
    }
    SqlType plain =
        Stream.of(SqlType.Name.values())
            .filter(each -> each != SqlType.Name.LIST && each.name().equals(name.replace("[]", "")))
            .findFirst()
            .map(SqlType::of)
            .orElseThrow(Statement::notAHandle);
    return name.endsWith("[]") ? SqlType.listOf(plain) : plain;
  }

  private static HdException notAHandle() {
    return HdException.invalid(
        "The handle is not one that this server gave. Prepare the statement");
  }
}
