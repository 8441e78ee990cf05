/** The program's entry point, and the beans that it is made of. */
@NullMarked
package io.hdstore.bootstrap;

import org.jspecify.annotations.NullMarked;
