/** How a column's values become bytes, and how they are read in place. */
@NullMarked
package io.hdstore.domain.encoding;

import org.jspecify.annotations.NullMarked;
