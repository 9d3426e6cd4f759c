//! The analysis, solving, proving and showing extensions.

use std::ffi::c_void;

use super::{Exported, Extension, with_request};
use crate::abi::*;
use crate::{Analysis, Attack, Proving, Showing, SolveOptions, Solving};

impl<P: Analysis> Exported<P> {
    /// The analysis extension.
    pub const fn analysis() -> Extension {
        Extension::new(INAROW_EXT_ANALYSIS, &InarowAnalysis { analyze: Some(analyze::<P>) })
    }
}

impl<P: Solving> Exported<P> {
    /// The solving extension.
    pub const fn solving() -> Extension {
        Extension::new(INAROW_EXT_SOLVING, &InarowSolving { solve: Some(solve::<P>) })
    }
}

impl<P: Proving> Exported<P> {
    /// The proving extension.
    pub const fn proving() -> Extension {
        Extension::new(INAROW_EXT_PROVING, &InarowProving { prove: Some(prove::<P>) })
    }
}

impl<P: Showing> Exported<P> {
    /// The showing extension.
    pub const fn showing() -> Extension {
        Extension::new(INAROW_EXT_SHOWING, &InarowShowing { show_search: Some(show_search::<P>) })
    }
}

unsafe extern "C" fn analyze<P: Analysis>(
    instance: *mut c_void,
    request: *const InarowRequest,
    sink: *const InarowEvaluationSink,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_request(instance, request, |plugin: &mut P, request, host| {
            plugin.analyze(request, host, &mut |evaluation| (*sink).send(evaluation))
        })
    }
}

unsafe extern "C" fn solve<P: Solving>(
    instance: *mut c_void,
    request: *const InarowRequest,
    options: u32,
    solution: *mut InarowSolution,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_request(instance, request, |plugin: &mut P, request, host| {
            solution.write(plugin.solve(request, SolveOptions::from_bits(options), host)?.into());
            Ok(())
        })
    }
}

unsafe extern "C" fn prove<P: Proving>(
    instance: *mut c_void,
    request: *const InarowRequest,
    attack: u32,
    proof: *mut InarowProof,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_request(instance, request, |plugin: &mut P, request, host| {
            let attack = Attack::from_code(attack).ok_or("no such attack")?;
            (*proof).fill(&plugin.prove(request, attack, host)?)
        })
    }
}

unsafe extern "C" fn show_search<P: Showing>(
    instance: *mut c_void,
    request: *const InarowRequest,
    sink: *const InarowSearchSink,
    chosen: *mut InarowCell,
) -> InarowStatus {
    // SAFETY: the host passes our instance, one call at a time, and lends the rest for the call.
    unsafe {
        with_request(instance, request, |plugin: &mut P, request, host| {
            chosen.write(plugin.show_search(request, host, &mut |step| (*sink).send(step))?.into());
            Ok(())
        })
    }
}
