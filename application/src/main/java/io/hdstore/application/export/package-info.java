/** The statements that read a dataset whole, for an export. */
@NullMarked
package io.hdstore.application.export;

import org.jspecify.annotations.NullMarked;
