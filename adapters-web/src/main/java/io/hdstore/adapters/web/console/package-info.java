/** The web console's files, and the routes that show the service at work. */
@NullMarked
package io.hdstore.adapters.web.console;

import org.jspecify.annotations.NullMarked;
