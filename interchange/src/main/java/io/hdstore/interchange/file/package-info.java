/** Small files that hold secrets. */
@NullMarked
package io.hdstore.interchange.file;

import org.jspecify.annotations.NullMarked;
