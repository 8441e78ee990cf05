package io.hdstore.application.load;

import io.hdstore.domain.schema.ValueType;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What the values of one column have shown so far. */
record ColumnSurvey(String name, Notation notation, Set<Trait> traits) {
  /** The traits that tell one sort of value from another. */
  private static final Set<Trait> SORTS =
      EnumSet.of(
          Trait.TEXT,
          Trait.CODE,
          Trait.BOOLEAN,
          Trait.ADDRESS,
          Trait.NETWORK,
          Trait.DATE,
          Trait.NUMBER);

  ColumnSurvey plus(ColumnSurvey later) {
    Set<Trait> all = EnumSet.copyOf(traits);
    all.addAll(later.traits);
    return new ColumnSurvey(name, notation, all);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether it has values, and all are of this sort. */
  boolean hasOnly(Trait sort) {
    return SORTS.stream().allMatch(other -> has(other) == (other == sort));
  }

  /** A warning if its values would have a type of their own, were it not for some stray text. */
  Optional<String> mixture() {
    String sort = has(Trait.ADDRESS) ? "addresses" : has(Trait.DATE) ? "times" : "numbers";
    boolean typed =
        has(Trait.ADDRESS) || has(Trait.DATE) || (has(Trait.NUMBER) && !has(Trait.STATED_STRING));
    return typed && has(Trait.TEXT)
        ? Optional.of(
            "The column %s mixes %s with other text, so it is a string, and compares and sorts as text. With a schema that gives its type, a load names the value that does not fit."
                .formatted(name, sort))
        : Optional.empty();
  }

  /** Whether it has networks, and at most addresses beside them. */
  boolean isNetworks() {
    return has(Trait.NETWORK)
        && SORTS.stream()
            .allMatch(sort -> sort == Trait.NETWORK || sort == Trait.ADDRESS || !has(sort));
  }

  boolean isNumeric() {
    return hasOnly(Trait.NUMBER) && !has(Trait.STATED_STRING);
  }

  /** The type that holds every value exactly, with room for those of later files. */
  ValueType type(Conventions conventions) {
    if (notation instanceof Notation.Typed typed) {
      return typed.type();
    }
    if (hasOnly(Trait.DATE)) {
      return ValueType.DATETIME;
    }
    if (hasOnly(Trait.ADDRESS)) {
      return ValueType.IPV6;
    }
    if (hasOnly(Trait.BOOLEAN) && !has(Trait.STATED_STRING)) {
      return ValueType.BOOLEAN;
    }
    if (!isNumeric()) {
      return ValueType.STRING;
    }
    if (hasFractions(conventions)) {
      return has(Trait.BEYOND_DOUBLE) ? ValueType.STRING : ValueType.DOUBLE;
    }
    if (has(Trait.BEYOND_INT64)) {
      return has(Trait.NEGATIVE) ? ValueType.STRING : ValueType.UINT64;
    }
    return ValueType.INT64;
  }

  boolean hasFractions(Conventions conventions) {
    return has(Trait.FRACTION)
        || (has(Trait.FRACTION_IF_POINT)
            && (conventions.readsPoint(notation) || !conventions.readsThousandsPoint()))
        || (has(Trait.FRACTION_IF_COMMA) && !conventions.readsThousandsComma());
  }
}
