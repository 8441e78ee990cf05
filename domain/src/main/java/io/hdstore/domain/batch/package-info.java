/** Batches: their IDs, the manifest of a window, and the states of a write. */
@NullMarked
package io.hdstore.domain.batch;

import org.jspecify.annotations.NullMarked;
