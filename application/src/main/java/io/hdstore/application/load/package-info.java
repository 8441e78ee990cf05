/** Loads files and request bodies into datasets. */
@NullMarked
package io.hdstore.application.load;

import org.jspecify.annotations.NullMarked;
