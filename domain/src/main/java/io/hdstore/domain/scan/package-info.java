/** Reads the rows of a block that pass a filter, and sorts and cuts results. */
@NullMarked
package io.hdstore.domain.scan;

import org.jspecify.annotations.NullMarked;
