package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;

/**
 * A numeric column that summaries count, sum and bound.
 *
 * @param summable whether its sum over the block fits a long
 */
record Measured(Field field, Column column, boolean summable) {}
