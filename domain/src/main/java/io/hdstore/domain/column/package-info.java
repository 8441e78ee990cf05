/** Decoded columns: the form in which records move between modules. */
@NullMarked
package io.hdstore.domain.column;

import org.jspecify.annotations.NullMarked;
