/**
 * Wraps a user's unchanged UDAF or UDTF on a real engine, and logs its calls.
 *
 * <p>A script declares {@link udaflab.recorder.Udaf} or {@link udaflab.recorder.Udtf} under the function's name, and
 * says with SET what to wrap. The jar needs only the Hive and Hadoop classes that the function itself needs.
 */
package udaflab.recorder;
