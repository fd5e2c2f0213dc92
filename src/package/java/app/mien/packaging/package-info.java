/** Makes the installable application from the built jars. It is not shipped. */
package app.mien.packaging;
