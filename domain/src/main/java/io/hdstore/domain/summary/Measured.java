package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;

/**
 * A numeric column that summaries count, sum and bound.
 *
 * @param summable whether its sum over the block fits a long
 * @param constant whether it is one whole number in every row
 */
record Measured(Field field, Column column, boolean summable, boolean constant) {}
