"""What a plan for a learner's drafts leaves behind: the draft, and the pile of snapshots."""


def carried_out(plan, work, pile):
    kept = pile[:-1] if plan.uses_top else pile
    pile = [each for each in (plan.to_bottom, *kept, plan.to_top) if each is not None]
    return work if plan.draft is None else plan.draft, pile
