package io.hdstore.adapters.collector.netflow;

import org.jspecify.annotations.Nullable;

/** A definition, compiled into what decodes its records. */
record Template(
    Definition definition,
    Layout layout,
    Step[] steps,
    Times times,
    Sampling sampling,
    @Nullable Spot boot) {
  static Template compile(Definition definition) {
    Layout layout = new Layout(definition);
    return new Template(
        definition,
        layout,
        definition.options() ? new Step[0] : FieldMapping.compile(layout),
        new Times(layout),
        new Sampling(layout),
        layout.number(Element.SYSTEM_INIT_MILLISECONDS));
  }

  /** About how many bytes of memory it takes. */
  int weight() {
    return 512 + 32 * definition.entries().size() + 64 * steps.length;
  }
}
