"""A WebKit window that keeps its storage, which one under WebDriver does not.

Each line of input is JSON: ["open", address] or ["run", the body of an async function that gives a string].
Each is answered with a line of JSON: the string, or null if the script could not finish.
"""

import ctypes
import json
import sys
from ctypes import CFUNCTYPE, c_char_p, c_int, c_long, c_void_p

webkit = ctypes.CDLL("libwebkit2gtk-4.1.so.0")
_READABLE = 1


def call(name, *arguments, gives=c_void_p):
    function = getattr(webkit, name)
    function.restype = gives
    return function(*arguments)


@CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)
def finished(_view, result, _data):
    value = call("webkit_web_view_call_async_javascript_function_finish", view, c_void_p(result), None)
    text = call("jsc_value_to_string", c_void_p(value), gives=c_char_p).decode() if value else None
    print(json.dumps(text), flush=True)


@CFUNCTYPE(c_int, c_int, c_int, c_void_p)
def obey(_file, _condition, _data):
    order, text = json.loads(sys.stdin.readline())
    if order == "open":
        call("webkit_web_view_load_uri", view, text.encode())
        print("null", flush=True)
    else:
        unused = [None] * 4
        run = "webkit_web_view_call_async_javascript_function"
        call(run, view, text.encode(), c_long(-1), *unused, finished, None)
    return True


call("gtk_init", None, None)
window, view = c_void_p(call("gtk_window_new", 0)), c_void_p(call("webkit_web_view_new"))
call("gtk_window_set_default_size", window, 390, 800)
call("gtk_container_add", window, view)
call("gtk_widget_show_all", window)
call("g_unix_fd_add", sys.stdin.fileno(), _READABLE, obey, None)
call("gtk_main")
