package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.List;

/** The parameters of a statement under construction, which keep a user's values out of its text. */
public class Bindings {
  private final List<Parameter> parameters = new ArrayList<>();

  public final List<Parameter> parameters() {
    return parameters;
  }

  /** SQL for a value of the field, written as the doors show it. */
  public final String value(Field field, String text) {
    Parameter parameter = Literals.value(field, text);
    return parameter.type() == null ? text(text) : bind(parameter);
  }

  /** SQL for any text. Stored text may hold a NUL, which a parameter cannot. */
  public final String text(String text) {
    return text.indexOf('\0') >= 0
        ? "decode(" + bind(Literals.utf8(text)) + ")"
        : bind(new Parameter(null, text));
  }

  /** Whether a text has this part, or an array this element. */
  public final String contains(Field field, String part) {
    return "contains(" + Quote.name(field) + ", " + bind(Literals.part(field, part)) + ")";
  }

  public final String inNetwork(Field field, String network) {
    return "in_network(" + Quote.name(field) + ", " + bind(Literals.network(field, network)) + ")";
  }

  final String bind(Parameter parameter) {
    parameters.add(parameter);
    return "$" + parameters.size();
  }
}
