% Reads terms with SWI-Prolog, and writes each in the style of builtin:print.
:- initialization(main, main).

main :-
    prompt(_, ''),
    repeat,
    catch(read_term(Term, [variable_names(Names)]), error(syntax_error(_), _), fail),
    maplist(name_variable, Names),
    (   Term == end_of_file -> !
    ;   Term == next -> write('<next>\n'), fail
    ;   show(Term), fail
    ).

name_variable(Name = Name).

show(T) :- string(T), !, format('"~w"', [T]).
show(T) :- float(T), !, format('~6f', [T]).
show(T) :- atomic(T), !, write(T).
show([H|T]) :- !, write('['), show(H), show_rest(T), write(']').
show(T) :- T =.. [Name, H|Args], write(Name), write('('), show(H), show_rest(Args), write(')').

show_rest([]) :- !.
show_rest([H|T]) :- !, write(','), show(H), show_rest(T).
show_rest(T) :- write('|'), show(T).
