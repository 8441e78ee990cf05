/** Summaries: counts, sums and bounds for each batch of a block, and each value of a column. */
@NullMarked
package io.hdstore.domain.summary;

import org.jspecify.annotations.NullMarked;
