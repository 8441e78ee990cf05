/** Records that a door has received, on their way to the loader. */
@NullMarked
package io.hdstore.interchange.upload;

import org.jspecify.annotations.NullMarked;
