/** The notations of chess moves and positions, and their packed forms. */
@NullMarked
package io.hdstore.domain.chess;

import org.jspecify.annotations.NullMarked;
