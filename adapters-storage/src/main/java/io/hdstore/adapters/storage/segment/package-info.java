/** Immutable files of blocks, and the side files that hold their indexes and summaries. */
@NullMarked
package io.hdstore.adapters.storage.segment;

import org.jspecify.annotations.NullMarked;
