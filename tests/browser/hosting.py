from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.support.server import serving


@contextmanager
def hosting(folder, **options):
    """`serving`, begun and ended in another thread: Playwright's event loop holds this one."""
    with ThreadPoolExecutor(1) as thread:
        stack = ExitStack()
        try:
            yield thread.submit(stack.enter_context, serving(folder, **options)).result()
        finally:
            thread.submit(stack.close).result()
