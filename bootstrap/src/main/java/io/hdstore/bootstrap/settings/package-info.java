/** The settings, read from environment variables. */
@NullMarked
package io.hdstore.bootstrap.settings;

import org.jspecify.annotations.NullMarked;
