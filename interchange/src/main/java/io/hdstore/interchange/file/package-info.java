/** Small files that hold secrets, and what to say when a file fails. */
@NullMarked
package io.hdstore.interchange.file;

import org.jspecify.annotations.NullMarked;
