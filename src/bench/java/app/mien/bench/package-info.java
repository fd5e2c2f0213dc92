/** Programs that measure Mien or make its data files. They are not shipped. */
package app.mien.bench;
