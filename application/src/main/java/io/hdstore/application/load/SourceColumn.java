package io.hdstore.application.load;

import io.hdstore.domain.column.Column;

/** One column of {@link SourceRows}. */
public record SourceColumn(String name, Notation notation, Column values) {}
