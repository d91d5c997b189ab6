"""A build with nothing to do. The last report holds until something changes that was read or written."""

import pickle
from contextlib import closing
from datetime import date

from twindoc.library.catalogue import environment
from twindoc.project import cache
from twindoc.project.evidence import EvidenceMemo
from twindoc.project.messages import Language
from twindoc.site.build.bilingual_site import BilingualSite
from twindoc.site.build.job import BuildJob, Outcome
from twindoc.site.build.output import files_under


def recall_or_build(job: BuildJob) -> dict[Language, Outcome]:
    memo = EvidenceMemo(f"{job.home.name}.idle", cache.digest(job, environment(), date.today()))
    if last := memo.recall("", lambda stamps: all(cache.stamp(path) == then for path, then in stamps)):
        return dict(pickle.loads(last[0]))
    with closing(BilingualSite(job)) as sites:
        outcomes = sites.update()
    stamps = [each for outcome in outcomes.values() for each in outcome.stamps.items()]
    stamps += [(str(file), cache.stamp(file)) for file in files_under(job.out, ["."]).values()]
    idle = {each: one._replace(read=0, written=set(), stamps={}, parts={}) for each, one in outcomes.items()}
    memo.note("", pickle.dumps(idle), stamps)
    memo.store()
    return outcomes
