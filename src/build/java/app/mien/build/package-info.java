/** Fetches the three pretrained models and converts them to ONNX. Runs in the build only. */
package app.mien.build;
