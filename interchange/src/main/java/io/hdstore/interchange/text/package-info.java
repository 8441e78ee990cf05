/** Values as text, and results as CSV and JSON. */
@NullMarked
package io.hdstore.interchange.text;

import org.jspecify.annotations.NullMarked;
