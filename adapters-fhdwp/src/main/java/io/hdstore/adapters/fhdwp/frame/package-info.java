/** FHDWP's frames, and the numbers, texts and errors inside them. */
@NullMarked
package io.hdstore.adapters.fhdwp.frame;

import org.jspecify.annotations.NullMarked;
