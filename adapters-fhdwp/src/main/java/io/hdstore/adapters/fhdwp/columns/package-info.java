/** Rows as compact column frames, and the hash over a stream's records. */
@NullMarked
package io.hdstore.adapters.fhdwp.columns;

import org.jspecify.annotations.NullMarked;
