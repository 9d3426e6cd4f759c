use std::ffi::c_void;

use super::{Exported, Extension, level_id, with_board, with_instance};
use crate::abi::*;
use crate::{Host, Lesson, Lessons};

impl<P: Lessons> Exported<P> {
    const LESSONS: &InarowLessons = &InarowLessons {
        list: Some(list::<P>),
        explain: Some(explain::<P>),
        recap: Some(recap::<P>),
        forget: if P::FORGETS { Some(forget::<P>) } else { None },
    };

    /// The lessons extension.
    pub const fn lessons() -> Extension {
        Extension::new(INAROW_EXT_LESSONS, Self::LESSONS)
    }
}

/// # Safety
///
/// The host has lent `sink` for the call in progress.
unsafe fn send_all(sink: *const InarowLessonSink, lessons: impl IntoIterator<Item = Lesson>) {
    for lesson in lessons {
        // SAFETY: the caller's promise.
        unsafe { (*sink).send(&lesson) };
    }
}

unsafe extern "C" fn list<P: Lessons>(
    instance: *mut c_void,
    rules: *const InarowRules,
    level: u32,
    lessons: *const InarowLessonSink,
    summary: *const InarowSink,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_instance(instance, |plugin: &mut P, host: &dyn Host| {
            let rules = (*rules).known().ok_or("unknown rules")?;
            let syllabus = plugin.list(rules, level_id::<P>(level)?, host)?;
            for sentence in &syllabus.summary {
                (*summary).send(sentence.as_bytes());
            }
            send_all(lessons, syllabus.lessons);
            Ok(())
        })
    }
}

unsafe extern "C" fn explain<P: Lessons>(
    instance: *mut c_void,
    position: *const InarowPosition,
    level: u32,
    lesson: *const InarowLessonSink,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_board(instance, *position, |plugin: &mut P, board, host| {
            send_all(lesson, plugin.explain(board, level_id::<P>(level)?, host)?);
            Ok(())
        })
    }
}

unsafe extern "C" fn recap<P: Lessons>(
    instance: *mut c_void,
    lessons: *const InarowLessonSink,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the sink for the call.
    unsafe {
        with_instance(instance, |plugin: &mut P, _: &dyn Host| {
            send_all(lessons, plugin.recap());
            Ok(())
        })
    }
}

unsafe extern "C" fn forget<P: Lessons>(
    instance: *mut c_void,
    rules: *const InarowRules,
    id: InarowBytes,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_instance(instance, |plugin: &mut P, host: &dyn Host| {
            plugin.forget((*rules).known().ok_or("unknown rules")?, id.as_slice(), host)
        })
    }
}
