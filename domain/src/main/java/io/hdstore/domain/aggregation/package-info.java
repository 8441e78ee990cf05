/**
 * Groups rows and folds their measures, in arrays, hash tables or partitions as the keys require.
 */
@NullMarked
package io.hdstore.domain.aggregation;

import org.jspecify.annotations.NullMarked;
