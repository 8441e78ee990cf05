/** What a block knows about the values of a column, beyond their bounds. */
@NullMarked
package io.hdstore.domain.index;

import org.jspecify.annotations.NullMarked;
