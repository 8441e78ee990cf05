package io.hdstore.domain.block;

import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a column in a block. Both are null if it has only nulls. */
public record ColumnBounds(@Nullable Value min, @Nullable Value max, int nullCount) {}
